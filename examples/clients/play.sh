#!/bin/sh
# Play a hosted game of the pile game to its end with curl and jq. Start `ttrai serve --http-port 8080`, then:
#
#     sh examples/clients/play.sh [URL] [BOT]
set -eu
url=${1:-http://127.0.0.1:8080}
bot=${2:-greedy}

call() {
  curl --silent --show-error --fail-with-body --header 'content-type: application/json' \
    --data "{$2, \"format\": \"FORMAT_JSON\"}" "$url/ttrai.v1.HostService/$1"
}
pick() { printf '%s' "$reply" | jq --raw-output --compact-output ".json | $1"; }

reply=$(call CreateGame '"game": "pile", "options": {"rounds": 2},
  "seats": [{"name": "You"}, {"name": "Robot", "bot": "'"$bot"'"}]')
seat=$(pick '"\"game_id\": \"\(.game_id)\", \"token\": \"\(.seat_tokens[0])\""')

while reply=$(call GetGame "$seat"); [ "$(pick .view.over)" = false ]; do
  # A frontend would let its player pick from the legal moves. Here the one with the most cards is played.
  move=$(pick '.view.position.legal_moves | max_by([.cards[]?] | add)')
  if [ "$move" = null ]; then
    sleep 0.1
  else
    echo "$move"
    call SubmitMove "$seat, \"version\": $(pick .view.version), \"move\": {\"json\": $move}" >/dev/null
  fi
done

pick '.view.score | (.players[] | "\(.name): \(.total)"), "Winner: \(.winners | join(" and "))"'
