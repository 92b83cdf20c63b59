// The settings of a load over Bolt that has begun and not ended, and how far it has come.
MATCH (load:AtlasLoad)
RETURN properties(load) AS load
