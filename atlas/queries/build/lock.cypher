// Make other transactions that begin with this wait until this one ends.
MATCH (atlas:Atlas)
SET atlas.format = atlas.format
