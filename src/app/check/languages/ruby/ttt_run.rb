# frozen_string_literal: true

# Runs the copy of a whole program as if it lay where its author keeps it, which is its argument.

require_relative 'ttt_require'

$0 = ARGV.pop
TttRequire.start_from(File.dirname($0))
if ENV.delete('TTT_FORKS')
  require_relative 'ttt_forks'
  TttForks.serve
end
begin
  TOPLEVEL_BINDING.eval(File.read(File.join(__dir__, 'ttt_source.rb'), encoding: 'UTF-8'), $0)
rescue ScriptError, StandardError
  TttRequire.exit_if_missing($!, STDERR)
  $!.backtrace.reject! { |frame| frame.start_with?(__dir__, __FILE__) }
  raise
end
