// A subject's own properties and metadata, and its sessions in order, without their trials.
MATCH (subject:Subject {name: $subject})
RETURN properties(subject) AS properties,
       COLLECT {
         MATCH (subject)-[:HAS_SESSION]->(session:Session)
         RETURN session {.name, .digest, .columns, .trials, .missed, .wins, .reading} AS summary
         ORDER BY session.position
       } AS sessions
