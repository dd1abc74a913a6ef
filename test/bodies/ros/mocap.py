"""A motion capture system's node. The glasses face north, at (1, 2, 1.6) in its own frame."""

import random

import rospy
from geometry_msgs.msg import PoseStamped, TransformStamped
from tf2_msgs.msg import TFMessage

HALF = 0.5**0.5


def stamped(parent: str, child: str, x: float, y: float, z: float) -> TransformStamped:
    message = TransformStamped(child_frame_id=child)
    message.header.frame_id, message.header.stamp = parent, rospy.Time.now()
    shift = message.transform.translation
    shift.x, shift.y, shift.z = x, y, z
    message.transform.rotation.w = 1
    return message


rospy.init_node("mocap")
moving = rospy.Publisher("/tf", TFMessage, queue_size=1)
fixed = rospy.Publisher("/tf_static", TFMessage, queue_size=1, latch=True)
poses = rospy.Publisher("/vrpn/glasses/pose", PoseStamped, queue_size=1)
fixed.publish(TFMessage([stamped("map", "world", 10, 0, 0)]))
rate = rospy.Rate(50)
while not rospy.is_shutdown():
    body = stamped("world", "glasses", 1 + random.gauss(0, 1e-4), 2, 1.6)
    body.transform.rotation.z = body.transform.rotation.w = HALF
    moving.publish(TFMessage([body]))
    pose = PoseStamped(header=body.header)
    pose.pose.position, pose.pose.orientation = body.transform.translation, body.transform.rotation
    poses.publish(pose)
    rate.sleep()
