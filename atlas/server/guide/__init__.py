"""The atlas's guide and style for Neo4j Browser."""
