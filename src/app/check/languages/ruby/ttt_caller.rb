# frozen_string_literal: true

# Loads a Ruby file, and runs the code of `--call` in it. Its argument is the user's file.

require 'json'
require 'set'
require_relative 'ttt_require'

# Stubs the screen and the keyboard, so that no window opens and nothing waits. No object
# can see itself tested by `if`, so a stub can be made and set, and refuses all else.
module TttStub
  # Each window library, and the module that it defines.
  LIBRARIES = { 'gosu' => :Gosu, 'ruby2d' => :Ruby2D, 'tk' => :Tk, 'gtk3' => :Gtk, 'fox16' => :Fox,
                'curses' => :Curses }.freeze

  # Stops code that needs a screen or a person. It says what the code does.
  class Refusal < Exception; end

  # Any class of a window library.
  class Widget
    def initialize(*); end

    def method_missing(name, *)
      TttStub.refuse("it asks a window for `#{name}`") unless name.match?(/\w=\z/)
    end

    def respond_to_missing?(*)
      false
    end

    def self.method_missing(name, *)
      TttStub.refuse("it asks a window for `#{name}`")
    end

    def self.const_missing(name)
      TttStub.library?(self) ? const_set(name, TttStub.library) : super
    end
  end

  class << self
    attr_accessor :refusal, :ever

    def refuse(what)
      self.refusal = what
      raise Refusal, what
    end

    # A class that has any constant. A class of the file's own that derives from it does not.
    def library
      self.ever = true
      Class.new(Widget).tap { |made| (@libraries ||= []) << made }
    end

    def library?(made)
      @libraries.include?(made)
    end

    def install
      readers = Module.new do
        %i[gets readline readlines].each { |name| define_method(name) { |*| TttStub.refuse('it reads input') } }
      end
      [$stdin, ARGF].each { |stream| stream.singleton_class.prepend(readers) }
      Object.prepend(Module.new do
        private define_method(:sleep) { |*| 0 }
        private define_method(:require) { |name|
          next super(name) unless (title = LIBRARIES[name])

          !Object.const_defined?(title) && Object.const_set(title, TttStub.library) && true
        }
      end)
    end
  end
end

# The file's own top-level methods land in Object, so all of ours are kept in here.
module TttCaller
  CANNOT_TELL = 253
  CALL = '--call'
  CURE = 'Start --call by replacing the method that does so.'
  FILE = ARGV.shift
  LINES = File.readlines(File.join(__dir__, 'ttt_source.rb'), encoding: 'UTF-8')
  SCOPE = TOPLEVEL_BINDING.dup
  QUESTIONS = IO.new(3, 'r:UTF-8')
  ANSWERS = IO.new(4, 'wb')
  COMPLAINTS = $stderr.dup

  class << self
    def serve
      $stdout.sync = true
      $LOAD_PATH.push(File.dirname(FILE))
      TttRequire.start_from(File.dirname(FILE))
      TttStub.install
      load_file
      ANSWERS.write(first_line, "\n")
      ANSWERS.flush
      QUESTIONS.each_line(chomp: true) do |line|
        ANSWERS.write(line.empty? ? '' : answer(JSON.parse(line)), "\n")
        ANSWERS.flush if line.empty?
      end
    end

    # Runs the file a statement at a time, and goes on after any that fails.
    def load_file
      @left_out = []
      magic = LINES.first(2).grep(/\A# frozen/).first || "\n"
      statements.each do |lines|
        SCOPE.eval(magic + LINES[lines.begin - 1...lines.end].join, FILE, lines.begin - 1)
      rescue Exception => e
        @left_out << [lines, described(e)]
      end
    end

    # The lines of each top-level statement, by Ruby's own parser. Those that share a line are one.
    def statements
      body = RubyVM::AbstractSyntaxTree.parse(LINES.join).children.last
      nodes = body&.type == :BLOCK ? body.children.compact : [body].compact
      starts = nodes.chunk_while { |before, after| after.first_lineno <= before.last_lineno }
                    .map { |run| run.first.first_lineno }
      # Each runs up to the next, since the text of a heredoc lies after its statement.
      starts.zip(starts.drop(1)).map { |first, following| first..(following ? following - 1 : LINES.size) }
    end

    # The lines of each statement that was left out, and after a tab the first one's error.
    def first_line
      return '' if @left_out.empty?

      "#{@left_out.map { |lines, _| "#{lines.begin}-#{lines.end}" }.join(' ')}\t#{@left_out.first.last}"
    end

    def described(error)
      text = error.message[/.*/]
      error.is_a?(TttStub::Refusal) ? text : "#{error.class}: #{text}"
    end

    def answer(question)
      code = question['code']
      TttStub.refusal = nil
      begin
        result = compiled(code).call(*question.values_at('cells', 'grid', 'mark', 'other'))
        text = (result ? '1' : '0') + result.inspect
      rescue Exception => e
        return '=' if question['trial']

        explain(e, code) unless TttStub.refusal
      end
      give_up("Its answer cannot be known here, since #{TttStub.refusal}. #{CURE}") if TttStub.refusal
      (TttStub.ever ? '~' : '=') + text.gsub(/:0x\h+/, '').tr("\n", ' ')
    end

    def compiled(code)
      (@compiled ||= {})[code] ||= SCOPE.eval("lambda { |cells, grid, mark, other|\n#{code}\n}", CALL, 0)
    end

    # Ends the run. Only an error of the file's own making is a crash.
    def explain(error, code)
      frames = error.backtrace.reject { |frame| frame.start_with?(__FILE__, CALL, '<internal:') }
      # Ruby places a wrong number of arguments in the method that was called.
      is_miscalled = frames.one? && error.is_a?(ArgumentError) && error.message.match?(/\Awrong number|keyword/)
      give_up("--call `#{code}` has an error: #{described(error)}") if frames.empty? || is_miscalled
      if error.is_a?(LoadError) || error.instance_of?(NameError) && @left_out.any?
        give_up("It stopped with #{described(error)}\nThat may come from a line that cannot run here.")
      end
      text = [described(error), *frames.first(20).map { |frame| "  from #{frame}" }].join("\n")
      COMPLAINTS.puts(text.gsub(FILE, 'ttt_source.rb'))
      Process.exit!(1)
    end

    def give_up(reason)
      COMPLAINTS.puts("\nttt-cannot-tell #{reason}")
      Process.exit!(CANNOT_TELL)
    end
  end
end

TttCaller.serve
Process.exit!(0)
