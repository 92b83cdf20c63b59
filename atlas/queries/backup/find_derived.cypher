// For each row, the id of the relationship of that type between its ends, or null.
// A mutation edge points from the lower rank to the higher, so another task may turn it round.
UNWIND $rows AS row
MATCH (start), (end)
WHERE elementId(start) = row.start AND elementId(end) = row.end
RETURN head([
  (start)-[link]-(end)
  WHERE type(link) = row.type AND (startNode(link) = start OR row.type = 'MUTATES_TO')
    AND all(key IN $always[row.type] WHERE link[key] IS NOT NULL)
  | elementId(link)
]) AS id
