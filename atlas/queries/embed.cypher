// Make a tree by any numeric attribute. Programs are ordered by size, the attribute and name, and
// each one's parent is its earliest neighbour among those before it. Programs that lack the
// attribute stay out. A list of `values` by rank, if not null, stands in for the attribute.
// The name must be free. The tree counts only once its node is written, which is done last. That
// lists the roots, and the settings of the atlas, since a rebuild keeps the tree as it is.
// In the Browser, put :auto first.
// :param {tree: 'wiring', attribute: 'wiring_length', low_first: true, values: null, seed: null}
MATCH (program:Program)
WITH program, round(coalesce($values[program.rank], program[$attribute]), 12) AS value
WHERE value IS NOT NULL AND program.rank IS NOT NULL
WITH program, value ORDER BY program.size, CASE WHEN $low_first THEN value ELSE -value END, program.name
WITH collect(program) AS ordered, stDevP(value) AS spread
// Each program makes an offer, its place and then its rank in one number, to its neighbours and to
// itself. The lowest offer that a program gets is from its parent, unless that is its own.
UNWIND range(0, size(ordered) - 1) AS place
WITH spread, ordered[place] AS program, place * 100000000 + ordered[place].rank AS offer
UNWIND [program] + [(program)-[:MUTATES_TO]-(neighbor) | neighbor] AS child
WITH child, min(offer) AS lowest, min(CASE WHEN child = program THEN spread END) AS spread
WHERE spread IS NOT NULL
WITH child, lowest, spread ORDER BY lowest
MATCH (parent:Program {rank: lowest % 100000000})
WITH child, parent, spread,
     coalesce($values[child.rank] - $values[parent.rank], child[$attribute] - parent[$attribute]) AS rise
CALL (child, parent) {
  WITH child, parent WHERE child <> parent
  CREATE (child)-[:TREE_PARENT {tree: $tree}]->(parent)
} IN TRANSACTIONS OF 2000 ROWS
WITH avg(CASE WHEN child = parent THEN null WHEN spread > 0 THEN abs(rise) / spread ELSE 0.0 END) AS smoothness,
     collect(CASE WHEN child = parent THEN child.name END) AS roots
MATCH (atlas:Atlas)
WHERE atlas.programs_by_size IS NOT NULL
OPTIONAL MATCH (begun:Tree {name: $tree, unfinished: true})
MERGE (tree:Tree {name: $tree, attribute: coalesce(begun.attribute, $attribute)})
SET tree += {attribute: $attribute, low_first: $low_first, seed: $seed, smoothness: smoothness, roots: roots, unfinished: null},
    tree += atlas {.hazard, .p_low, .p_high, .max_states, .evaluation}
