# Completion for tilecount. Options come from the command's own help.
_tilecount() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --wrap) choices="cylinder torus moebius klein torus3" ;;
    --grid) choices="square triangle hexagon king knight" ;;
    --rule) choices="tatami fault-free" ;;
    --lines) choices="path cycle cycles tree forest" ;;
    --moves) choices="free rotate fixed" ;;
    --board-colours) choices="checker" ;;
    --clues) choices="leading sums runs" ;;
    --format) choices="non xml nin mk cwd g pattern dlx matrix" ;;
    --method) choices="formula determinant pfaffian profile ranked strip frontier search backtracking motzkin kirchhoff mates shortest sweep" ;;
    --order) choices="rows columns diagonals anti-diagonals layers" ;;
    --tiles) choices="monomino domino trominoes tetrominoes pentominoes hexominoes squares rectangles bars soma lozenge hexiamonds tetrahexes" ;;
    contest) choices="domino-tiling counting-tilings filling-the-grid" ;;
  esac
  if ((COMP_CWORD == 1)); then
    choices="count solve sample odds draw sequence recurrence growth contest serve --help --version"
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+' | sort -u)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _tilecount tilecount tilecount-mpi
