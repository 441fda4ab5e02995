package i18n

import "golang.org/x/sys/windows"

// systemLanguages returns the user's display languages, such as "nl-BE".
func systemLanguages() []string {
	languages, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // none means English
	return languages
}
