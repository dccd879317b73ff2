# What does not fit the time of a plain .ci/run. Run it before a release. A failure does not stop the other steps.
status=0
(.ci/run dist freestanding 2>&1 | sed -u 's/^/[release] /') &
release=$!
EVERY_MODEL=1 .ci/run small-targets small-tables old-cpus platforms other-builds fuzz || status=1
PROCESSORS=aarch64 .ci/run arm-release instructions || status=1
wait $release || status=1
.ci/run replay || status=1
exit $status
