// Mark a tree as unfinished, so that a part of it never passes for the whole.
OPTIONAL MATCH (old:Tree {name: $tree})
WHERE old.attribute IS NOT NULL
MERGE (tree:Tree {name: $tree, attribute: coalesce(old.attribute, '')})
SET tree.unfinished = true
