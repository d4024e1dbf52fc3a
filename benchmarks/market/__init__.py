"""Simulated markets with known answers, served in virtual time or on loopback."""
