// Record what the atlas was built for. This is the last write of a build.
CREATE (atlas:Atlas)
SET atlas = $atlas
WITH atlas
MATCH (load:AtlasLoad)
DELETE load
