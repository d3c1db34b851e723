"""Find texts that many people pasted, whether or not they edited them."""

from doleances.campaigns.finding import find_campaigns

__all__ = ["find_campaigns"]
