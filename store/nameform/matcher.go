package nameform

// maxTypos is how many wrong, missing, extra or swapped letters spelling.Nearest ever allows.
const maxTypos = 2

// Matcher measures how far one typed word is from many names, by optimal string alignment.
// Given them in order, it does no work again for the letters that one shares with the last.
type Matcher struct {
	typed, last []rune
	// rows[i][j] is the distance between the first i letters of the last name and the first j that were typed.
	rows [][]int
}

// NewMatcher makes a Matcher for a word, which must have been folded.
func NewMatcher(typed string) *Matcher {
	m := &Matcher{typed: []rune(typed)}
	// One that is longer than any name is near none, however much longer it is.
	m.typed = m.typed[:min(len(m.typed), 2*Longest)]
	first := make([]int, len(m.typed)+1)
	for j := range first {
		first[j] = j
	}
	m.rows = [][]int{first}
	return m
}

// Match reports whether a form of a name is near. If no name that starts as it does can be, it returns that start as a dead end.
func (m *Matcher) Match(form string) (near bool, deadEnd string) {
	letters := []rune(form)
	shared := 0
	for shared < min(len(letters), len(m.rows)-1) && letters[shared] == m.last[shared] {
		shared++
	}
	m.last = letters
	m.rows = m.rows[:shared+1]
	for i := shared + 1; i <= len(letters); i++ {
		row, least := m.row(i)
		if least > maxTypos {
			return false, string(letters[:i])
		}
		m.rows = append(m.rows, row)
	}
	return m.rows[len(letters)][len(m.typed)] <= maxTypos, ""
}

func (m *Matcher) row(i int) (row []int, least int) {
	above := m.rows[i-1]
	row = make([]int, len(above))
	row[0] = i
	least = i
	for j := 1; j < len(row); j++ {
		replace := above[j-1]
		if m.last[i-1] != m.typed[j-1] {
			replace++
		}
		row[j] = min(replace, above[j]+1, row[j-1]+1)
		if i > 1 && j > 1 && m.last[i-1] == m.typed[j-2] && m.last[i-2] == m.typed[j-1] {
			row[j] = min(row[j], m.rows[i-2][j-2]+1)
		}
		least = min(least, row[j])
	}
	return row, least
}
