// Make a tree by any numeric attribute. Programs are ordered by size, the attribute and name, and
// each one's parent is its earliest neighbour among those before it. Programs that lack the
// attribute stay out. A list of `values` by rank, if not null, stands in for the attribute.
// :param {tree: 'wiring', attribute: 'wiring_length', low_first: true, values: null, seed: null}
CREATE (tree:Tree {name: $tree, attribute: $attribute, low_first: $low_first, seed: $seed})
WITH tree
CALL () {
  MATCH (program:Program)
  WITH program, round(coalesce($values[program.rank], program[$attribute]), 12) AS value
  WHERE value IS NOT NULL AND program.rank IS NOT NULL
  WITH program, value ORDER BY program.size, CASE WHEN $low_first THEN value ELSE -value END, program.name
  RETURN collect(program) AS ordered, collect(value) AS values, stDevP(value) AS spread
}
// Each program offers its place to its neighbours, and to itself, which marks it as a member.
CALL (ordered) {
  UNWIND range(0, size(ordered) - 1) AS place
  WITH place, ordered[place] AS program
  CALL (program, place) {
    MATCH (program)-[:MUTATES_TO]-(child)
    RETURN child, -1 AS own
    UNION ALL
    RETURN program AS child, place AS own
  }
  WITH child, min(place) AS earliest, max(own) AS own
  WHERE earliest < own
  RETURN own, earliest ORDER BY earliest
}
WITH tree, ordered[own] AS child, ordered[earliest] AS parent,
     CASE WHEN spread > 0 THEN abs(values[own] - values[earliest]) / spread ELSE 0.0 END AS z
CREATE (child)-[:TREE_PARENT {tree: $tree}]->(parent)
WITH tree, avg(z) AS smoothness
SET tree.smoothness = smoothness
