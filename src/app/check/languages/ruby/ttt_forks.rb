# frozen_string_literal: true

# Forks a whole program for each input. `languages/README.md` sets out the protocol.
module TttForks
  CALLS = IO.new(3, 'rb')
  ANSWERS = IO.new(4, 'wb')
  MOST_OUTPUT = 4096

  class << self
    # Returns only in a fork, whose standard input holds one input.
    def serve
      CALLS.each_line("\n") do |line|
        its_input, to_input = IO.pipe
        from_output, its_output = IO.pipe
        to_input.write(line.delete_suffix("\n").tr("\r", "\n"))
        to_input.close
        unless (child = fork)
          STDIN.reopen(its_input)
          STDOUT.reopen(its_output)
          return [its_input, its_output, from_output, CALLS, ANSWERS].each(&:close)
        end
        [its_input, its_output].each(&:close)
        relay(child, from_output)
      end
      exit!(0)
    end

    private

    # Sends on what the `child` prints, if it ends well.
    def relay(child, from_output)
      output = from_output.read(MOST_OUTPUT) || ''
      from_output.close
      exit!(1) if output.bytesize == MOST_OUTPUT || !Process.wait2(child).last.success?
      ANSWERS.syswrite("#{output.tr("\n", "\r")}\n")
    end
  end
end
