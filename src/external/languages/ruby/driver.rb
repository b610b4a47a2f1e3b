# frozen_string_literal: true

# Puts games to a Ruby solution. Arguments: the problem, the class, the method, the line that
# defines it if the file has tests of its own, and the user's folder.

require 'set'

# Lets the file go on without a library that is not here, and find those that are beside it.
module TttRequire
  private

  def require(name)
    super
  rescue LoadError => e
    raise unless caller_locations(1, 1).first.path == TttDriver::SOURCE

    TttDriver.remark = "Went on without a library: #{e.message}."
  end

  def require_relative(name)
    from = caller_locations(1, 1).first.path
    return require(File.expand_path(name, File.dirname(from))) unless from == TttDriver::SOURCE

    require(File.expand_path(name, TttDriver::FOLDER))
  rescue LoadError => e
    raise unless from == TttDriver::SOURCE

    TttDriver.remark = "Went on without a library: #{e.message}."
  end
end

# The solution's own top-level methods land in Object, so all of ours are kept in here.
module TttDriver
  OFFSET = 16
  SOURCE = File.join(__dir__, 'ttt_source.rb')
  PROBLEM, OWNER, NAME, DEFINED_ON, FOLDER = ARGV.shift(5)
  METHOD = NAME.to_sym
  GAMES = IO.new(3, 'rb')
  ANSWERS = IO.new(4, 'wb')

  class << self
    attr_accessor :remark

    def serve
      $stdout.sync = true
      load_solution
      owner = OWNER.empty? ? TOPLEVEL_BINDING.receiver : Object.const_get(OWNER)
      ANSWERS.write(remark.to_s.lines.first&.chomp, "\n")
      ANSWERS.flush
      GAMES.each_line("\n", chomp: true) do |line|
        answer = PROBLEM == '348' ? design(owner, line) : find_winner(owner, line) unless line.empty?
        ANSWERS.write(answer, "\n")
        ANSWERS.flush if line.empty?
      end
    end

    def load_solution
      Object.include(TttRequire)
      Kernel.load(SOURCE)
    rescue StandardError, SystemExit, ScriptError => e
      # Stopped short of the definition to judge, the file would offer an earlier attempt in its place.
      stopped = e.backtrace_locations&.reverse&.find { |frame| frame.path == SOURCE }
      raise if DEFINED_ON.empty? || (stopped && stopped.lineno < DEFINED_ON.to_i)

      self.remark = "Went on after the file's own test code failed: #{e.message}"
    end

    def find_winner(owner, line)
      moves = line.bytes.map! { |cell| (cell - OFFSET).divmod(3) }
      result = instance(owner).__send__(METHOD, moves)
      (result.is_a?(String) ? result : result.inspect).b.gsub("\n", '\n')
    end

    def instance(owner)
      return owner if owner.singleton_class.method_defined?(METHOD, false)

      case owner
      when Class then owner.new
      when Module then Object.new.extend(owner)
      else owner.dup
      end
    end

    def design(owner, line)
      n, player, step, *cells = line.bytes.map! { |byte| byte - OFFSET }
      board = owner.new(n)
      cells.each_slice(2) do |row, col|
        result = board.__send__(METHOD, row, col, player)
        return result.inspect.gsub("\n", ' ') unless result.eql?(0)

        ANSWERS.write('.')
        ANSWERS.flush if step == 1
        player = 3 - player
      end
      ''
    end
  end
end

begin
  TttDriver.serve
rescue SystemExit => e
  Process.exit!(e.status)
rescue Exception => e
  frames = e.backtrace.reject { |frame| frame.start_with?(__FILE__) }.first(20)
  STDERR.puts("#{e.class}: #{e.message}", frames.map { |frame| "  from #{frame}" })
  Process.exit!(1)
end
