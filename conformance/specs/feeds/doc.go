// Package feeds holds the specs of feeds and the following of logs.
package feeds
