"""Compute the tables of the graph, and write them to Neo4j."""
