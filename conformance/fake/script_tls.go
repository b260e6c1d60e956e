package fake

// CutInsideRecord closes the TCP connection after half of a TLS record, which no complete reply does.
func CutInsideRecord() Step {
	return func(c *connection) error {
		const applicationData, length = 23, 100
		if _, err := c.tcp.Write(append([]byte{applicationData, 3, 3, 0, length}, make([]byte, length/2)...)); err != nil {
			return err
		}
		return NoCloseNotify()(c)
	}
}
