// Set properties of a subject. A null removes one.
MATCH (subject:Subject {name: $subject})
SET subject += $metadata
