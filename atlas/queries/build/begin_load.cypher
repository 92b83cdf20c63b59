// Mark the start of a load over Bolt.
CREATE (load:AtlasLoad)
SET load = $settings, load.rows = 0
