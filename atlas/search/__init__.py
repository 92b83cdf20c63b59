"""The evolutionary search, which finds good programs without enumerating the space."""
