# frozen_string_literal: true

# Calls a Ruby solution. Arguments: what it takes, what it gives, the class, the method, its line,
# and the user's file.

require 'set'
require_relative 'ttt_require'

# The solution's own top-level methods land in Object, so all of ours are kept in here.
module TttDriver
  OFFSET = 16
  STEPPED = 1
  DRY = 2
  OUT_OF_MEMORY = 251
  TAKES, GIVES, OWNER, NAME, DEFINED_ON, FILE = ARGV.shift(6)
  FOLDER = File.dirname(FILE)
  # The errors of the `require`s that were left out, for want of a library.
  UNMET = []
  LINES = File.readlines(File.join(__dir__, 'ttt_source.rb'), encoding: 'UTF-8')
  TYPES = { 'integer' => [Integer], 'boolean' => [TrueClass, FalseClass] }.fetch(GIVES, [String])
  METHOD = NAME.to_sym
  TAKES_TEXTS = TAKES == 'texts'
  GIVES_TEXT = GIVES == 'text'
  CALLS = IO.new(3, 'rb')
  ANSWERS = IO.new(4, 'wb')
  COMPLAINTS = $stderr.dup
  # What LeetCode has in scope, and the library that it comes from.
  SUPPLIED = { Algorithms: 'algorithms', Containers: 'algorithms', JSON: 'json', Matrix: 'matrix',
               OpenStruct: 'ostruct', Prime: 'prime', Vector: 'matrix' }.freeze

  # Loads a supplied constant when it is missed, so that the file may have its own of that name.
  module Supplier
    def const_missing(name)
      TttRequire.load_gems
      TttDriver.supply(SUPPLIED[name]) if SUPPLIED.key?(name)
      Object.const_defined?(name) ? Object.const_get(name) : super
    end
  end

  class << self
    def serve
      $stdout.sync = true
      Module.prepend(Supplier)
      $LOAD_PATH.push(FOLDER)
      TttRequire.start_from(FOLDER)
      left_out = load_solution
      owner = OWNER.empty? ? TOPLEVEL_BINDING.receiver : Object.const_get(OWNER)
      ANSWERS.write(first_line(left_out), "\n")
      ANSWERS.flush
      maker = object_maker(owner) unless TAKES == 'object'
      CALLS.each_line("\n", chomp: true) do |line|
        answer = maker ? call_function(maker, line) : call_method(owner, line) unless line.empty?
        ANSWERS.write(answer, "\n")
        ANSWERS.flush if line.empty?
      end
    end

    # Requires one of LeetCode's libraries. A neighbour that has its name is not supplied unasked.
    def supply(library)
      $LOAD_PATH.delete(FOLDER)
      require library
    ensure
      $LOAD_PATH.push(FOLDER)
    end

    # A library that was left out may be what has the constant or the method that `error` misses.
    def first_cause(error)
      misses_constant = error.is_a?(NameError) && error.name.to_s.match?(/\A[A-Z]/)
      misses_method = error.is_a?(NoMethodError) && !error.message.include?('for nil')
      ((misses_constant || misses_method) && UNMET.first) || error
    end

    # Runs the file, and goes on after a statement that fails. Gives the lines and the error of each.
    def load_solution
      scope = TOPLEVEL_BINDING.dup
      left_out = []
      begin
        done = left_out.empty? ? 0 : left_out.last.first.end
        # The comments that have run stay, since one may freeze the strings.
        past = LINES.take(done).map { |line| line.start_with?('# frozen') ? line : "\n" }
        scope.eval((past + LINES.drop(done)).join, FILE)
      rescue StandardError, SystemExit, ScriptError, SystemStackError => e
        frame = e.backtrace_locations&.reverse&.find { |place| place.path == FILE }
        lines = frame && frame.lineno > done && statement_at(frame.lineno)
        Kernel.raise unless lines && may_leave_out?(lines, e, left_out.any?)

        UNMET << e if TttRequire.library(e)
        left_out << [lines, e]
        retry
      end
      left_out
    end

    # The lines of the top-level statement that holds `line`: all before it compiles, and so does it.
    def statement_at(line)
      ends = lambda do |count|
        next false if LINES[count]&.match?(/\A\s*&?\./)

        RubyVM::InstructionSequence.compile(LINES.take(count).join)
      rescue SyntaxError
        false
      end
      ((line - 1).downto(1).find(&ends) || 0) + 1..(line.upto(LINES.size).find(&ends) || LINES.size)
    end

    # The solution must load. So must what is on the way to it, as on LeetCode, but for what this
    # machine lacks, tests, and reads of input.
    def may_leave_out?(lines, error, is_later)
      return false if lines.cover?(DEFINED_ON.to_i) || LINES[lines.begin - 1].match?(/\A\s*alias/)
      return false if UNMET.include?(first_cause(error)) && !declares_or_tests?(lines)
      return true if is_later || lines.begin > DEFINED_ON.to_i

      [LoadError, SystemCallError, SystemExit].any? { |kind| kind === error } ||
        LINES.take(lines.end).grep_v(/\A\s*#/).join.match?(/\b(#{NAME}|gets|STDIN|stdin|ARGV|ARGF)\b/)
    end

    # What a statement declares will be missed if it is needed. A change to a table would not be.
    def declares_or_tests?(lines)
      code = LINES[lines.begin - 1...lines.end].join
      code.match?(/\A\s*(class\b|module\b|\w+ *=[^=])|\b(#{NAME}|describe)\b/)
    end

    # The lines of each statement that was left out, and after a tab the first one's error.
    def first_line(left_out)
      return '' if left_out.empty?

      spans = left_out.map { |lines, _| "#{lines.begin}-#{lines.end}" }
      error = left_out.first.last
      "#{spans.join(' ')}\t#{error.class}: #{error.message[/.*/]}"
    end

    def argument(line)
      return line.byteslice(1..).force_encoding('UTF-8').split("\t") if TAKES_TEXTS

      width = line.getbyte(1) - OFFSET
      width == 2 ? pairs(line) : line.bytes.drop(2).map { |byte| byte - OFFSET }.each_slice(width).to_a
    end

    # Pairs are most of the work, and a literal in a plain loop is the fastest way to make one.
    def pairs(line)
      bytes = line.bytes
      rows = []
      at = 0
      size = bytes.size
      rows << [bytes[at] - OFFSET, bytes[at + 1] - OFFSET] while (at += 2) < size
      rows
    end

    # A result of the wrong type names its type, so that it cannot pass for right.
    def spelled(result)
      return one_line(result) if GIVES_TEXT && String === result
      return 'nil' if NilClass === result

      is_right = TYPES.any? { |type| type === result } && !(String === result && result.start_with?('error:'))
      one_line(is_right ? "#{result}" : "#{result.inspect} (#{result.class})")
    end

    def one_line(text)
      text.ascii_only? && !text.include?("\n") ? text : text.b.gsub("\n", '\n')
    end

    def call_function(maker, line)
      object = maker.call
      given = argument(line)
      @result = object.__send__(METHOD, given) unless line.getbyte(0) == DRY + OFFSET
      spelled(@result)
    rescue StandardError => e
      # The interpreter's own errors are crashes, and no answers.
      raise if GIVES != 'text_or_error' || e.is_a?(NameError) || e.is_a?(TypeError)

      one_line("error: #{e.message}")
    end

    # What gives a fresh object with the method.
    def object_maker(owner)
      return -> { owner } if owner.singleton_class.method_defined?(METHOD, false)

      case owner
      when Class then -> { owner.new }
      when Module then -> { Object.new.extend(owner) }
      else -> { owner.dup }
      end
    end

    def call_method(owner, line)
      numbers = line.bytes.map! { |byte| byte - OFFSET }
      pace, size = numbers.shift(2)
      object = owner.new(size)
      numbers.each_slice(3) do |a, b, c|
        result = pace == DRY ? 0 : object.__send__(METHOD, a, b, c)
        return spelled(result) unless 0.equal?(result)

        ANSWERS.write('.')
        ANSWERS.flush if pace == STEPPED
      end
      ''
    end
  end
end

begin
  TttDriver.serve
  Process.exit!(0)
rescue SystemExit => e
  Process.exit!(e.status)
rescue Exception => e
  TttRequire.exit_if_missing(TttDriver.first_cause(e), TttDriver::COMPLAINTS)
  require 'did_you_mean' if e.is_a?(NameError)
  frames = e.backtrace.reject { |frame| frame.start_with?(__FILE__) }.first(20)
  text = ["#{e.class}: #{e.message}", *frames.map { |frame| "  from #{frame}" }].join("\n")
  TttDriver::COMPLAINTS.puts(text.gsub(TttDriver::FILE, 'ttt_source.rb'))
  Process.exit!(e.is_a?(NoMemoryError) ? TttDriver::OUT_OF_MEMORY : 1)
end
