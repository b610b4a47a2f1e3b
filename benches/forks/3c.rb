# A right answer to Codeforces 3C.

rows = Array.new(3) { gets.chomp.chars }
cells = rows.flatten
lines = (rows + rows.transpose + [cells.values_at(0, 4, 8), cells.values_at(2, 4, 6)]).map(&:join)
lead = cells.count('X') - cells.count('0')
if !lead.between?(0, 1) || lines.include?('XXX') && lead == 0 || lines.include?('000') && lead == 1
  puts 'illegal'
elsif lines.include?('XXX')
  puts 'the first player won'
elsif lines.include?('000')
  puts 'the second player won'
elsif !cells.include?('.')
  puts 'draw'
else
  puts lead == 1 ? 'second' : 'first'
end
