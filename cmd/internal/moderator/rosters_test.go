package moderator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// imported takes a roster into an empty club, and describes its members.
func imported(t *testing.T, r admin.Roster) string {
	c := newClub(t, 1)
	intake, err := c.ImportRoster(r)
	if err != nil {
		return err.Error()
	}
	people, err := c.People()
	c.must(err)
	var members []string
	for _, p := range people {
		members = append(members, fmt.Sprintf("%s <%s>", p.Name, p.Address))
	}
	return fmt.Sprintf("%s; %d rated; lines %v passed over", strings.Join(members, "; "), intake.Rated, intake.Addressless)
}

func TestRostersAsOtherProgramsExportThem(t *testing.T) {
	const john = "John Smith <j@club.test>; 0 rated"
	for _, roster := range [][2]string{
		{"First Name,Last Name,Display Name,Primary Email,Secondary Email\nJohn,Smith,Johnny,j@club.test,k@club.test", john},
		{"First Name,Last Name,Display Name,Primary Email,Secondary Email\n,,John Smith,,j@club.test", john},
		{"First Name,Last Name,E-mail 1 - Label,E-mail 1 - Value\nJohn,Smith,* Home,j@club.test ::: k@club.test\nDentist,,,", john + "; lines [3]"},
		{"Name,Given Name,Family Name,E-mail 1 - Type,E-mail 1 - Value\nJohn Smith,John,Smith,* Home,j@club.test", john},
		{"First Name,Last Name,E-mail Address,E-mail 2 Address,Notes\nJohn,Smith,j@club.test,,\"Was\nold@club.test\"", john},
		{"First,Middle,Last,Nickname,Email\nJohn,,Smith,Jack,j@club.test", john},
		{"Name,Address,Email (home)\nJohn Smith,1 High Street,\"j@club.test; k@club.test\"", john},
		{"Name,Email 1\nJohn Smith,\"j@club.test\nk@club.test\"", john},
		{"BEGIN:VCARD\r\nFN:John\r\n  Smith\r\nitem1.EMAIL;type=pref:j@club.test\r\nEMAIL:k@club.test\r\nEND:VCARD\r\nBEGIN:VCARD\r\nFN:Dentist\r\nEND:VCARD", john + "; lines [7]"},
		{"Name,Surname,Email\nJohn,Smith,j@club.test", john},
		{"Name,Surname,Email\nJohn Smith,Smith,j@club.test", john},
		{"Name,First name,Email\nSmith,John,j@club.test", john},
		{"Player,First name,Last name,Email\n17,John,Smith,j@club.test", john},
		{"Member,First name,Last name,Email\nA-17,John,Smith,j@club.test", john},
		{"Player,Email\n17,j@club.test", "Player 1 <j@club.test>"},
		{"Display Name,Primary Email\nj@club.test,j@club.test", "Player 1 <j@club.test>"},
		{"Email,Rating,Games,RD\na@club.test,1720,-,0\nb@club.test,0,0,0\nc@club.test,Unrated,n/a\nd@club.test,—\ne@club.test,N/R", "<e@club.test>; 1 rated"},
		{"Email,Rating\na@club.test,1.72E+03\nb@club.test,１６５０", "2 rated"},

		{"Name,Email\nJohn Smith,\nBob,b@club.test", "line 2: it has no address"},
		{"Email,Name\nj@club.test,Smith, John", `line 2: "John" is under no heading`},
		{"Name,Email\nJohn,john smith@club.test", "is not a mail address"},
		{"Email,Rating\nj@club.test,-1500", "not a number"},
	} {
		if got := imported(t, admin.Roster{File: []byte(roster[0])}); !strings.Contains(got, roster[1]) {
			t.Errorf("%q gave %q, want %q", roster[0], got, roster[1])
		}
	}
}

func TestARostersEncodingIsNeverGuessed(t *testing.T) {
	for _, saved := range []struct{ encoding, bytes, name string }{
		{"windows-1252", "Robert \x93Bob\x94 Smith", "Robert “Bob” Smith"},
		{"cp1250", "\xa3ukasz W\xb9s", "Łukasz Wąs"},
		{"Windows-1251", "\xc8\xe2\xe0\xed", "Иван"},
		{"macintosh", "Zo\x91", "Zoë"},
		{"cp850", "Zo\x89", "Zoë"},
	} {
		file := []byte("Name,Email\rAnne,a@club.test\r" + saved.bytes + ",b@club.test\r")
		if got := imported(t, admin.Roster{File: file}); !containsAll(got, "line 3: it is not UTF-8 or UTF-16", "--encoding") {
			t.Errorf("%s unnamed gave %q", saved.encoding, got)
		}
		if got := imported(t, admin.Roster{File: file, Encoding: saved.encoding}); !strings.Contains(got, saved.name+" <b@club.test>") {
			t.Errorf("%s gave %q", saved.encoding, got)
		}
	}
	if got := imported(t, admin.Roster{File: []byte("email"), Encoding: "klingon"}); !strings.Contains(got, "not the name of an encoding") {
		t.Errorf("got %q", got)
	}
}
