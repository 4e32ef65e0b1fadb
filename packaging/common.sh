# shellcheck shell=bash
# What each package's script starts with. Its first argument is the folder of the built programs.
set -euo pipefail
programs=$(cd "${1:?usage: $0 PROGRAMS_FOLDER}" && pwd)
cd "$(dirname "$0")/../.."
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p dist
export programs version

# Writes the manual, our licences, and those of the crates built for a target, into a folder.
write_documents() {
    local target=$1 folder=$2 name licence authors manifest files file
    mkdir -p "$folder"
    cp -R README.md README.zh-CN.md CHANGELOG.md LICENSE-MIT LICENSE-APACHE docs "$folder"
    cargo tree --locked --target "$target" --edges normal,no-proc-macro --prefix none --format '{p}' |
        cut -d ' ' -f 1,2 | sort -u >"$stage/crates"
    cargo metadata --locked --format-version 1 --filter-platform "$target" |
        jq -r '.packages[] | select(.source) | "\(.name) v\(.version)|\(.license)|\(.authors | join(", "))|\(.manifest_path)"' |
        tr -d '\r' | tr '\134' / | while IFS='|' read -r name licence authors manifest; do
        grep -qxF "$name" "$stage/crates" || continue
        printf '\n======== %s: %s ========\n' "$name" "$licence"
        files=$(find "$(dirname "$manifest")" -maxdepth 2 -type f \
            \( -ipath '*/licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'unlicense*' \) | sort)
        if [[ -z $files ]]; then
            # The crate ships no licence file, but its licence still asks for a notice.
            printf '\nCopyright (c) %s\n' "${authors:-the authors of $name}"
            [[ $licence != *MIT* ]] || sed -n '/^Permission/,$p' LICENSE-MIT
            [[ $licence != *Apache* ]] || echo 'The Apache licence is in LICENSE-APACHE.'
            continue
        fi
        echo "$files" | while read -r file; do
            printf '\n---- %s ----\n' "$(basename "$file")"
            cat "$file"
        done
    done >"$folder/THIRD-PARTY-LICENCES.txt"
    rm "$stage/crates"
}
