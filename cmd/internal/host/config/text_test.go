package config

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestAnEditorsHabitsAreNamed(t *testing.T) {
	path := func(to string) string { return strings.Replace(account, `"password"`, to, 1) }
	for _, c := range []struct{ file, text, want string }{
		{FileName, "[club]\nname = “Ulundi”", "line 2: this line has curly"},
		{FileName, "[club]\nname = \"Ulundi”\n", "line 2: this line has curly"},
		{FileName, "[club]\nname = ‘Ulundi’", "line 2: this line has curly"},
		{FileName, "[club]\nname = Ulundi Club", "line 2: text must stand between"},
		{FileName, "```toml\n[club]", "line 1: this is not a setting"},
		{FileName, "[club]\nname: Ulundi", "line 2: this is not a setting"},
		{FileName, "[mail]\nper_day = 1,000", "line 2: a number must be plain"},
		{FileName, "[mail]\npassword = hunter2", "line 2: the password does not belong"},
		{FileName, path(`"C:\Users\anne\password.txt"`), "line 3: between double quotation marks a backslash"},
		{FileName, path(`"C:\temp\new.txt"`), "mail.password_file: between double quotation marks a backslash"},
		{FileName, `{\rtf1\ansi [club]}`, "word processor's document"},
		{FileName + ".txt", account, "there is induna.toml.txt; rename it"},
	} {
		if _, err := load(t, map[string]string{c.file: c.text}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
	wants := map[string]string{account: "there is password.txt; rename it"}
	if runtime.GOOS != "windows" {
		wants[path(`'secrets\password.txt'`)] = "separated by /"
	}
	for text, want := range wants {
		c, err := load(t, map[string]string{FileName: text, "password.txt": "sesame"})
		if err == nil {
			_, err = c.Mail.Account()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryEncodingThatAFileCanDeclare(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16 LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16 BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		files := map[string]string{FileName: account + "[club]\nname\u00a0= \"Café “Ulundi”\"\n", "password": "sésame€\n"}
		for file, text := range files {
			files[file], _ = e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		}
		c, err := load(t, files)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if a, err := c.Mail.Account(); err != nil || a.Password != "sésame€" || c.Club != "Café “Ulundi”" {
			t.Errorf("%s: got %q, %q, %v", name, c.Club, a.Password, err)
		}
	}
}

func TestAnUndeclaredEncodingIsRefusedByName(t *testing.T) {
	for want, e := range map[string]encoding.Encoding{
		"line 2 of": charmap.Windows1252, "line 1 of": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		text, _ := e.NewEncoder().String("[club]\nname = 'Café'\n")
		_, err := load(t, map[string]string{FileName: text})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), "save the file as UTF-8") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	c, err := load(t, map[string]string{FileName: account, "password": "s\xe9same"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Mail.Account(); err == nil || !strings.Contains(err.Error(), "is not UTF-8") {
		t.Errorf("a password in Windows-1252 gave %v", err)
	}
}
