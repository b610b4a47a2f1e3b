# frozen_string_literal: true

# What `require` finds, and what it means when it finds nothing.
module TttRequire
  LIBRARY_MISSING = 252
  # Standard libraries that some system or build of Ruby lacks.
  STANDARD = %w[Win32API fiddle io openssl readline win32 win32ole].freeze

  class << self
    # Lets `require './name'` start from the user's folder, though the file is run in another.
    def start_from(folder)
      Object.prepend(Module.new do
        private define_method(:require) { |name|
          TttRequire.load_gems
          super(name.to_s.start_with?('./', '../') ? File.expand_path(name, folder) : name)
        }
      end)
    end

    # Loading RubyGems is most of Ruby's start. So a driver starts without it, until it may be needed.
    def load_gems
      Kernel.require('rubygems') unless Object.const_defined?(:Gem)
    end

    # The library for want of which `error` was raised. A path to a file of one's own is none, and
    # nor is a wrong name within a library that is here.
    def library(error)
      return unless error.is_a?(LoadError) && error.path&.match?(/\A\w/)

      load_gems
      name = error.path[%r{[^/]+}]
      name if name == error.path || Gem.find_files(name).empty?
    end

    def exit_if_missing(error, complaints)
      return unless (name = library(error))

      complaints.puts("\nttt-missing #{STANDARD.include?(name) ? 'ruby' : 'gem'} #{name}")
      Process.exit!(LIBRARY_MISSING)
    end
  end
end
