# shellcheck shell=bash
# Usage: readme_block FILE LANGUAGE [NUMBER]. Prints the first code block in that language, or another.
readme_block() {
  awk -v fence="\`\`\`$2" -v left="${3:-1}" \
    'inside && /^```/ { exit } inside { print } index($0, fence) == 1 && !--left { inside = 1 }' "$1"
}
