// Set a sweep's summary on some programs.
UNWIND range(0, size($name) - 1) AS at
MATCH (program:Program {name: $name[at]})
SET program.good_tasks = $good_tasks[at],
    program.mean_regret = $mean_regret[at], program.worst_regret = $worst_regret[at],
    program.mean_relative_regret = $mean_relative_regret[at],
    program.worst_relative_regret = $worst_relative_regret[at]
