# The manual's commands, and its links. Its examples in other languages run with each language's tests.
.ci/release build
root=$PWD work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for page in README.md docs/{command,psi,wallet}.md; do
    mkdir "$work/folder" && cp README.md "$work/folder"
    # Every line of shell that does not build the command.
    awk '/^```$/ { inside = 0 } inside && !/^cargo /; /^```sh$/ { inside = 1 }' "$page" >"$work/script"
    [[ -s $work/script ]] || { echo "$page has no commands" && exit 1; }
    (cd "$work/folder" && PATH=$root/target/release:$PATH sh -eu ../script) >"$work/printed"
    awk '/^```$/ { inside = 0 } inside; /^```text$/ { inside = 1 }' "$page" | { ! grep -vxFf "$work/printed"; } ||
        { echo "the commands of $page do not print that" && exit 1; }
    rm -r "$work/folder"
done

# The anchors of a page, as GitHub makes them.
anchors() { sed -En 's/^#+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | LC_ALL=C.UTF-8 sed 's/[^[:alnum:]_-]//g'; }
status=0
while IFS=: read -r page link; do
    file=${link%%#*}
    file=$(dirname "$page")/${file:-$(basename "$page")}
    if [[ ! -e $file || ($link == *#* && $'\n'$(anchors "$file")$'\n' != *$'\n'${link#*#}$'\n'*) ]]; then
        echo "$page: the link to $link is broken" && status=1
    fi
done < <(grep -oP '\]\(\K[^):]+(?=\))' README.md CHANGELOG.md docs/*.md tools/papers/*.md)
exit $status
