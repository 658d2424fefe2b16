# What each check waits for. Cargo takes its jobs from make, so no core idles and none is crowded.
# Steps that share a target folder form a chain, since each would only wait for the other's lock.

# It gives way at once to whatever plays in real time.
idle := chrt --idle 0 .ci

# Alone, since the page draws for as long as it is open.
all: bevy native live_output scripts platforms instructions
	.ci/platforms same_digests
	.ci/real-time playground

headers:
	.ci/install headers
programs: headers
	.ci/install programs node_modules python

bevy_build: headers
	+$(idle)/bevy build
bevy: bevy_build
	+$(idle)/bevy readme_example server tests released_api fewer_features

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

ab_page: readme_tests programs
	.ci/real-time ab_page
# The browsers would make it stall.
live_output: ab_page other_hosts bevy_build
	.ci/real-time live_output bevy_examples
