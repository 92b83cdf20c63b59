// A fit, and then each of its weights.
MATCH (:Fit {id: $id})-[:HAS_WEIGHT*0..1]->(node:Fit|Weight)
RETURN node:Fit AS is_fit, properties(node) AS properties
