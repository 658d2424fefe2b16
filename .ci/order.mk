# What each check waits for. Cargo takes its jobs from make, so that all share the cores.
# Steps that share a target folder form a chain, since each would only wait for the other's lock.

# These give way at once to whatever plays in real time.
idle := chrt --idle 0 .ci

# Alone, since the page draws for as long as it is open.
all: live_steps live_faults
	.ci/platforms same_digests
	.ci/real-time playground bevy_in_chromium

# Beside a compiler, even an idle one, a core can stall for longer than an audio buffer.
live_steps live_faults: bevy bevy_examples native platforms scripts instructions
	.ci/real-time $@

headers:
	.ci/install headers
programs: headers
	.ci/install programs node_modules python

bevy_build: headers
	+$(idle)/bevy build
# One chain also because some of these prune the lock file while they run.
bevy: bevy_build
	+$(idle)/bevy web readme_example server tests released_api fewer_features sizes

readme_tests:
	+$(idle)/native format readme_tests digests
other_hosts: readme_tests headers
	+$(idle)/native other_hosts
native: other_hosts programs
	+$(idle)/native reference_tests benchmarks released_api each_feature docs installs
scripts: readme_tests programs
	$(idle)/native scripts built_in_sounds

platforms: programs
	+$(idle)/platforms web windows_and_macos aarch64 playground
instructions: programs
	+$(idle)/instructions

ab_page_in_firefox ab_page_in_chromium: readme_tests programs
	.ci/real-time $@
# The browsers would take their frames.
bevy_examples: bevy_build ab_page_in_firefox ab_page_in_chromium
	.ci/real-time $@
