"""The casino behind `housepoker serve`. Its public interface is the protocol, not these modules."""
