mod closest;
