"""An amount with its currency."""

from decimal import Decimal

from msgspec import Struct

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}


class Money(Struct, frozen=True):
    amount: Decimal
    currency: str = "USD"

    def __str__(self) -> str:
        # Fees can be a fraction of a cent.
        digits = f"{self.amount:,.2f}" if self.amount == round(self.amount, 2) else f"{self.amount.normalize():,f}"
        return f"{_SIGNS[self.currency]}{digits}" if self.currency in _SIGNS else f"{digits} {self.currency}"
