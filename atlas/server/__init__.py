"""The Neo4j server that the atlas fetches, configures and runs for its user."""
