// The key mutations on a program's lineage in the behaviour tree, root first, or with a null
// `program` all of them; each with the number of programs that descend from it.
// :param {program: 'A10-B20-B02'}
CALL () {
  MATCH (leaf:Program)
  WHERE leaf.name = $program OR leaf.rank = $program
  MATCH (leaf)-[:BEHAVIOR_PARENT*0..]->(program)
  RETURN program
  UNION
  MATCH (program:Network)
  WHERE $program IS NULL
  RETURN program
}
MATCH (program)-[link:BEHAVIOR_PARENT {key: true}]->(parent)
MATCH (parent)-[edge:MUTATES_TO]->(program)
MATCH (said:Mutation {code: edge.mutation})
RETURN program, parent.name AS parent, link.similarity AS similarity,
       COUNT { (program)<-[:BEHAVIOR_PARENT*]-() } AS descendants, said.words AS mutation
ORDER BY program.rank
