chimes = files('approval.wav', 'finished.wav', 'high-risk.wav', 'question.wav')

# Meson runs a script that lacks the executable bit with the Python that runs meson itself.
chimes_header = custom_target(
  input: chimes,
  output: 'chimes.h',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'],
)

install_data(chimes, install_dir: get_option('datadir') / 'dsh-console' / 'sounds')
