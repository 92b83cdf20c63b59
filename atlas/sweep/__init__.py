"""Programs across many tasks: where they are good, what they lose, and which ones travel well."""
