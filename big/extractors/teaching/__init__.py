"""Teaching by demonstration: from an example value to a wrapper that reads it on a site's other pages."""

from big.extractors.teaching.learning import teach
from big.extractors.teaching.wrapper import Wrapper

__all__ = ["Wrapper", "teach"]
