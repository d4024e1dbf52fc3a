"""Design-to-Criteria scheduling of TÆMS structures."""
