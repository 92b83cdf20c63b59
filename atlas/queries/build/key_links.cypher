// Repeat each key link of the behaviour tree under a type of its own. Neo4j Browser styles a
// relationship by its type alone, so this is what lets key mutations stand out.
MATCH (child:Program:Network)-[link:BEHAVIOR_PARENT {key: true}]->(parent:Program)
MERGE (child)-[:KEY_MUTATION {similarity: link.similarity}]->(parent)
