# Completion for bash. The program supplies the words, each followed by a tab and a description.
_dsh_console() {
	local word words
	# COMP_WORDS would split a target at its colons.
	read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
	[[ ${COMP_LINE:COMP_POINT-1:1} == ' ' ]] && words+=('')
	COMPREPLY=()
	while IFS=$'\t' read -r word _; do
		COMPREPLY+=("$word")
	done < <("$1" complete -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _dsh_console dsh-console
