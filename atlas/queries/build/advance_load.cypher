// Count a batch as loaded, in its own transaction, and return where it should have begun.
MATCH (load:AtlasLoad)
SET load.rows = load.rows + $count
RETURN load.rows - $count AS start
