"""The one validator: every board position and record from outside is read here."""
