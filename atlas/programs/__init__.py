"""Programs: their names, enumeration, mutations and structure."""
