// Let each of a subject's results answer to one more id. `ids` maps its id to [current, former].
MATCH (result:Fit|Match|Trajectory)-[:OF]->(:Subject {name: $subject})
WITH result, $ids[result.id] AS ids
WHERE ids IS NOT NULL
SET result.id = ids[0],
    result.former_ids = [id IN coalesce(result.former_ids, []) WHERE NOT id IN ids] + ids[1]
