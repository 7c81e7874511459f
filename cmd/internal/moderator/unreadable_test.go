package moderator_test

import (
	"fmt"
	"testing"
)

func TestALetterThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	for cause, entity := range map[string]string{
		"character set that the moderator does not know": "Content-Type: text/plain; charset=x-klingon\r\n\r\nPASS \xa3\xff\r\n",
		"not in the character set that it claimed":       "Content-Type: text/plain; charset=utf-8\r\n\r\nPRESS british: caf\xe9 au lait\r\nPASS\r\n",
		"encoding arrived damaged":                       "Content-Type: text/plain\r\nContent-Transfer-Encoding: base64\r\n\r\nUEF*UwoK=!A\r\n",
		"winmail.dat":                                    "Content-Type: application/ms-tnef; name=winmail.dat\r\nContent-Transfer-Encoding: base64\r\n\r\neJ8+IgAA\r\n",
		"inside its digital signature":                   "Content-Type: application/pkcs7-mime; smime-type=signed-data\r\nContent-Transfer-Encoding: base64\r\n\r\nMIAG\r\n",
	} {
		c := zuluWar(t)
		header := fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: Re: orders (%s)\r\nMIME-Version: 1.0\r\n", zola, c.Address, c.newest[zola].Key)
		c.inert(header+entity, zola, cause, "nothing in it was played")
	}
}
