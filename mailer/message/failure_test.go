package message

import "testing"

func TestFailuresAreAlikeWhateverTheirParticulars(t *testing.T) {
	groups := [][]string{
		{"SMTP error 554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException [Hostname=VI1PR05.outlook.com]", "SMTP error 554: STOREDRV.Submission.Exception:OutboundSpamException [Hostname=AM9.outlook.com]"},
		{"SMTP error 554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"},
		{"554 5.7.1 <anne@a.test>: Relay access denied", "host mx.b.test[192.0.2.1] said: 554 5.7.1 <bob@b.test>: Relay access denied (in reply to RCPT TO)"},
		{"550 Refused by mx.a.test for anne@a.test, ref 8f3k2", "550 Refused by in.b.test for bob@b.test, ref 77"},
		{"450 Refused by mx.a.test for anne@a.test, ref 8f3k2"},
		{"550 5.7.233"},
		{"550 5.7.708"},
	}
	seen := map[string]int{}
	for n, group := range groups {
		for _, reason := range group {
			if ReasonPattern(reason) != ReasonPattern(group[0]) {
				t.Errorf("%q is unlike %q", ReasonPattern(reason), ReasonPattern(group[0]))
			}
		}
		if other, found := seen[ReasonPattern(group[0])]; found {
			t.Errorf("%q is like %q", group[0], groups[other][0])
		}
		seen[ReasonPattern(group[0])] = n
	}
}
