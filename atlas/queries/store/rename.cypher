// Rename a subject, and remember the name that its files may still use.
MATCH (subject:Subject {name: $subject})
SET subject.name = $name,
    subject.former_names =
      [name IN coalesce(subject.former_names, []) WHERE NOT name IN [$subject, $name]] + $subject
