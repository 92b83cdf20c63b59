// Record the tasks that the stored sweep was over.
MATCH (atlas:Atlas)
WHERE atlas.format IS NOT NULL
SET atlas.sweep_hazards = $hazard, atlas.sweep_p_lows = $p_low, atlas.sweep_p_highs = $p_high
