// Make other transactions that lock this name wait until this one ends.
// The uniqueness constraint holds the name for as long, though the node is gone at once. Unlike a
// lock on the Subject, that also covers a subject who is not there yet, or is being renamed.
CREATE (lock:SubjectLock {name: $subject})
DELETE lock
