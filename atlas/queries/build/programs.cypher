// Add programs.
UNWIND range(0, size($rank) - 1) AS at
CREATE (program:Program {
  name: $name[at], rank: $rank[at], size: $size[at], reward: $reward[at],
  wiring_length: $wiring_length[at]
})
WITH program, at
WHERE $good[at]
SET program:Good
